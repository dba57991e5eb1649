export { brokersInGroup } from './consumer-group';
export { ControlPlane, runIdOf, TENANT } from './control-plane';
export { FENCE_TOKEN, type FenceServer, startFenceServer } from './fence-server';
export { Gate, type LoopbackServer, serveOnLoopback } from './loopback-server';
export { startStoreProxy } from './store-proxy';
