import type { Party } from '@trails/contracts';
import type { Entities } from '@trails/graph';

const ADDRESS = /<([^<>\s]+)>\s*$/;

/** Senders and recipients. The spellings of one entity are one party, and any other spelling is a party of its own. */
export class Parties {
  private readonly bySpelling = new Map<string, Party>();
  private readonly byId = new Map<string, Party>();

  constructor(private readonly entities: Pick<Entities, 'named' | 'find'>) {}

  /** The same object for each spelling of one party. */
  of(spelling: string): Party {
    let party = this.bySpelling.get(spelling);
    if (party) return party;
    const read = this.read(spelling);
    party = this.byId.get(read.id) ?? read;
    this.byId.set(party.id, party);
    this.bySpelling.set(spelling, party);
    return party;
  }

  /** A chat of many, as the recipient of its messages. */
  group(title: string): Party {
    const id = `chat:${title}`.slice(0, 500);
    if (!this.byId.has(id)) this.byId.set(id, { id, label: `${title} (chat)`, entityId: null });
    return this.byId.get(id)!;
  }

  /** By id, name or address. Somebody who wrote and got nothing is a party that no message has. */
  find(asked: string): Party {
    const read = this.byId.get(asked) ?? this.read(asked);
    return this.byId.get(read.id) ?? read;
  }

  private read(spelling: string): Party {
    const entity = this.entities.find(spelling) ?? this.entities.named(spelling);
    if (entity) return { id: entity.id, label: entity.label, entityId: entity.id };
    return {
      id: (ADDRESS.exec(spelling)?.[1] ?? spelling).toLowerCase().slice(0, 500),
      label: spelling,
      entityId: null,
    };
  }
}
