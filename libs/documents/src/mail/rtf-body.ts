/** A body that cannot be read does not take the headers and attachments along. */
export async function rtfBody(rtf: () => Uint8Array, warnings: string[]): Promise<string | undefined> {
  const { rtfText } = await import('../rtf/read-rtf');
  try {
    return await rtfText(rtf());
  } catch {
    warnings.push('Its body is damaged, and was left out.');
    return undefined;
  }
}
