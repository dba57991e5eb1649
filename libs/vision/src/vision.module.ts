import { MediaModule, MediaSettings } from '@cis/media';
import { ModelGateway, OpenRouterSettings } from '@cis/model-gateway';
import { Module } from '@nestjs/common';
import { ImageDescriber } from './image-describer';
import { ImagePreparer } from './image-preparer';
import { VisionSettings } from './vision.settings';

export const VISION_SETTINGS = [VisionSettings, MediaSettings, OpenRouterSettings];

@Module({
  imports: [MediaModule],
  providers: [ModelGateway, ImagePreparer, ImageDescriber],
  exports: [ModelGateway, ImagePreparer, ImageDescriber],
})
export class VisionModule {}
