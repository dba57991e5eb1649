export { readDocument as default } from '../reading/read-document';
