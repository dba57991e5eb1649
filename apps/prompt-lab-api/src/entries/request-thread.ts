import { serveRequestThread } from '@cis/launcher/request-thread';

serveRequestThread();
