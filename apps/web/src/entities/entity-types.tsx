import {
  IconAt,
  IconBuilding,
  IconCreditCard,
  IconHome,
  IconMapPin,
  IconPhone,
  IconTag,
  IconUser,
  type Icon,
} from '@tabler/icons-react';
import type { EntityType } from '@trails/contracts';
import type { ReactNode } from 'react';

export const TYPE_WORDS: Record<EntityType, { one: string; many: string; icon: Icon }> = {
  person: { one: 'Person', many: 'People', icon: IconUser },
  organisation: { one: 'Organisation', many: 'Organisations', icon: IconBuilding },
  place: { one: 'Place', many: 'Places', icon: IconMapPin },
  email: { one: 'Mail address', many: 'Mail addresses', icon: IconAt },
  phone: { one: 'Phone number', many: 'Phones', icon: IconPhone },
  account: { one: 'Account', many: 'Accounts', icon: IconCreditCard },
  address: { one: 'Street address', many: 'Street addresses', icon: IconHome },
  other: { one: 'Untyped name', many: 'Untyped', icon: IconTag },
};

export function TypeIcon({ type }: { type: EntityType }): ReactNode {
  const { icon: Shape, one } = TYPE_WORDS[type];
  return (
    <Shape size={15} title={one} aria-hidden style={{ flex: 'none', color: 'var(--mantine-color-dimmed)' }} />
  );
}
