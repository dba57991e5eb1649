import { outage, permanentFailure, policyRejection, requestFault } from './definition';

export const PROMPT_LAB_ERRORS = {
  prompt_lab_snapshot_unusable: policyRejection('The snapshot is still pending, or it failed.', {
    httpStatus: 409,
  }),
  prompt_lab_renderer_incompatible: permanentFailure(
    'The text worker renders prompts in another version than the preparation pinned.',
  ),
  prompt_lab_artifact_invalid: permanentFailure(
    "A preparation's temporary object is missing, damaged, expired or not its own.",
  ),
  prompt_lab_recovery_input_missing: permanentFailure(
    'The preparation has no workflow, and the input to start one from is gone.',
  ),
  prompt_lab_preparation_canceled: permanentFailure("An operator cancelled the preparation's workflow."),
  prompt_lab_cleanup_failed: outage(
    "The preparation's temporary objects are not deleted yet. The snapshot is held back until they are.",
  ),
  prompt_lab_erasure_unfinished: outage(
    "Some of the tenant's data may be left: a preparation is still ending, or a damaged snapshot names no tenant.",
  ),
  prompt_lab_repository_unavailable: outage("The repository's directory cannot be read or written."),
  prompt_lab_record_unreadable: permanentFailure(
    'A record in the repository is damaged, or was written by a newer release.',
  ),
  prompt_lab_input_invalid: requestFault('A field breaks a rule.'),
  prompt_lab_export_refused: requestFault('The WhatsApp export cannot be read. The cause follows the colon.'),
  prompt_lab_labels_changed: policyRejection('Somebody saved other labels in the meantime.', {
    httpStatus: 409,
  }),
  prompt_lab_too_many_runs: policyRejection('Too many runs are unfinished. Wait for some, or stop them.', {
    httpStatus: 429,
  }),
  prompt_lab_run_stopped: permanentFailure('The run was stopped before the model answered.'),
  prompt_lab_run_interrupted: permanentFailure(
    'Prompt Lab stopped during the run, and could not take it up again. Run it again.',
  ),
} as const;
