// Preloaded into a built broker, this makes it commit each record on receipt, while the work goes on unawaited.
import type { Disposition } from '@cis/kafka';
import { type MessageHandler, Server } from '@nestjs/microservices';

Server.prototype.getHandlerByPattern = function (this: Server, pattern: string): MessageHandler {
  const handler = this.getHandlers().get(pattern);
  return (record: unknown) => {
    void handler?.(record);
    return Promise.resolve<Disposition>('commit');
  };
};
