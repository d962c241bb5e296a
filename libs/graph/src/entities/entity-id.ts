/** Two 32-bit halves, by FNV-1a with different primes. A large case has millions of keys, so SHA-256 would show. */
export function entityId(key: string): string {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < key.length; at++) {
    high = Math.imul(high ^ key.charCodeAt(at), 0x01000193);
    low = Math.imul(low ^ key.charCodeAt(at), 0x85ebca6b);
    low ^= low >>> 15;
  }
  return `e${inHex(high)}${inHex(low)}`;
}

function inHex(half: number): string {
  return (half >>> 0).toString(16).padStart(8, '0');
}
