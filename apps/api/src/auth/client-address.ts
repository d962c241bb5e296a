import type { Request } from 'express';
import ipaddr from 'ipaddr.js';

/** Whom attempts are counted against. One IPv6 subscriber has a whole /64, so that counts as one address. */
export function addressOf({ ip = '' }: Request): string {
  if (!ipaddr.isValid(ip)) return ip;
  const address = ipaddr.process(ip);
  return address.toByteArray().slice(0, 8).join('.');
}
