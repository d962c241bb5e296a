import { Controller } from '@nestjs/common';
import { RunControlService, RunsService } from '@trails/features/runs';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class RunsController {
  constructor(
    private readonly runs: RunsService,
    private readonly control: RunControlService,
  ) {}

  @Route('startRun')
  async startRun(@Checked() { scope, body }: Call<'startRun'>): Reply<'startRun'> {
    return this.control.start(scope, body);
  }

  @Route('listRuns')
  async listRuns(@Checked() { scope, query }: Call<'listRuns'>): Reply<'listRuns'> {
    return this.runs.list(scope, query);
  }

  @Route('getRun')
  async getRun(@Checked() { scope }: Call<'getRun'>): Reply<'getRun'> {
    return this.runs.read(scope);
  }

  @Route('stepRun')
  async stepRun(@Checked() { scope, body }: Call<'stepRun'>): Reply<'stepRun'> {
    return this.control.advance(scope, body.ticks);
  }

  @Route('finishRun')
  async finishRun(@Checked() { scope }: Call<'finishRun'>): Reply<'finishRun'> {
    return this.control.advance(scope, null);
  }

  @Route('cancelRun')
  async cancelRun(@Checked() { scope }: Call<'cancelRun'>): Reply<'cancelRun'> {
    return this.control.cancel(scope);
  }

  @Route('replayRun')
  async replayRun(@Checked() { scope }: Call<'replayRun'>): Reply<'replayRun'> {
    return this.runs.replay(scope, scope.tick);
  }

  @Route('startWhatIf')
  async startWhatIf(@Checked() { scope, body }: Call<'startWhatIf'>): Reply<'startWhatIf'> {
    return this.control.startWhatIf(scope, body.suppressed);
  }

  @Route('resetCase')
  async resetCase(@Checked() { scope }: Call<'resetCase'>): Reply<'resetCase'> {
    return { archivedRuns: await this.control.archiveAll(scope) };
  }
}
