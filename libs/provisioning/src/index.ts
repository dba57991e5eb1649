export {
  chatRetentionIn,
  chatTopics,
  readChatRetention,
  resultTopics,
  type TopicRetention,
} from './chat-topics';
export { DEFAULT_RETENTION_DAYS, provision, type ProvisionOptions, type Provisioned } from './provision';
export { ATTRIBUTE_MISSING, hasTenantAttribute } from './provision-attribute';
