import { Controller } from '@nestjs/common';
import { ChronologyService, EventNotesService } from '@trails/features/chronology';
import { attachment } from '../http/attachment';
import { type Call, Checked, type Reply, Route } from '../http/route';

@Controller()
export class ChronologyController {
  constructor(
    private readonly chronology: ChronologyService,
    private readonly notes: EventNotesService,
  ) {}

  @Route('getChronology')
  async getChronology(@Checked() { scope, query }: Call<'getChronology'>): Reply<'getChronology'> {
    return this.chronology.read(scope, query);
  }

  @Route('getTimeline')
  async getTimeline(@Checked() { scope, query }: Call<'getTimeline'>): Reply<'getTimeline'> {
    return this.chronology.readTimeline(scope, query);
  }

  @Route('exportChronology')
  async exportChronology(@Checked() { scope, query }: Call<'exportChronology'>): Reply<'exportChronology'> {
    return attachment('chronology.csv', 'text/csv', await this.chronology.csv(scope, query));
  }

  @Route('addEvent')
  async addEvent(@Checked() { scope, body }: Call<'addEvent'>): Reply<'addEvent'> {
    return this.notes.add(scope, body);
  }

  @Route('changeEvent')
  async changeEvent(@Checked() { scope, body }: Call<'changeEvent'>): Reply<'changeEvent'> {
    await this.notes.change(scope, body);
  }

  @Route('resetEvent')
  async resetEvent(@Checked() { scope }: Call<'resetEvent'>): Reply<'resetEvent'> {
    await this.notes.reset(scope);
  }
}
