import type { FlowRunResult } from '@cis/contracts/core';
import { FlowRunner } from '@cis/flow-runner';
import { Activity, type ActivityContext } from '@cis/worker';
import type { FlowPipelineInput } from '@cis/workflows';
import { Injectable } from '@nestjs/common';

@Injectable()
export class ReportActivities {
  constructor(private readonly runner: FlowRunner) {}

  @Activity('run_flow_pipeline')
  runFlowPipeline(input: FlowPipelineInput, context: ActivityContext): Promise<FlowRunResult> {
    return this.runner.run(input, context);
  }
}
