export { LINK_SETTINGS, LinksModule } from './links.module';
