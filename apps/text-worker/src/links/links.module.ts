import { MediaModule } from '@cis/media';
import { MEDIA_ACTIVITY_SETTINGS, MediaActivityModule } from '@cis/media-activity';
import { Module } from '@nestjs/common';
import { LinkReader } from './link-reader';
import { LinkActivities } from './link.activities';
import { LinkSettings } from './link.settings';

export const LINK_SETTINGS = [...MEDIA_ACTIVITY_SETTINGS, LinkSettings];

@Module({ imports: [MediaModule, MediaActivityModule], providers: [LinkActivities, LinkReader] })
export class LinksModule {}
