# The media workers need the store only for audit copies. Compose cannot compare a variable's value, so
# compose.yaml extends the entry that is named after it. A value that is not here stops Compose.
x-with-store: &with-store
  environment:
    FLOW_ARTIFACTS_SECRET_ACCESS_KEY: ${FLOW_ARTIFACTS_SECRET_ACCESS_KEY:-}
    FLOW_ARTIFACT_SIGNING_KEYS: ${FLOW_ARTIFACT_SIGNING_KEYS:-}

x-without-store: &without-store
  environment:
    FLOW_ARTIFACTS_SECRET_ACCESS_KEY: ''
    FLOW_ARTIFACT_SIGNING_KEYS: ''

services:
  MEDIA_RESULT_ARTIFACTS_ENABLED-true: *with-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-True: *with-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-TRUE: *with-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-yes: *with-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-Yes: *with-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-YES: *with-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-on: *with-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-On: *with-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-ON: *with-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-1: *with-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-false: *without-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-False: *without-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-FALSE: *without-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-no: *without-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-No: *without-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-NO: *without-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-off: *without-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-Off: *without-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-OFF: *without-store
  MEDIA_RESULT_ARTIFACTS_ENABLED-0: *without-store
