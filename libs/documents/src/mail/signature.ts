const REST_OF_LINE = String.raw`.*(?:\r?\n|\r(?!\n))`;
const EARLIER_HEADERS = String.raw`(?:[\w-]+:${REST_OF_LINE}(?:[ \t]${REST_OF_LINE})*)*?`;
/** Headers that a program writes and a memo never has. */
const TRANSPORT = [
  String.raw`Received: +(?:from|by) [^;]{1,600};\s+(?:\w{3}, +)?\d\d? \w{3} \d{4}`,
  'Return-Path: *<',
  String.raw`Delivered-To: \S+@`,
  String.raw`Message-ID:\s*<`,
  'MIME-Version: *1',
  '(?:DKIM-Signature|ARC-Seal|X-Mozilla-Status|Content-Transfer-Encoding):',
  'Content-Type: *multipart/',
  String.raw`(?:Subject|From): .*=\?[\w-]+\?[BQ]\?`,
].join('|');
const SENDER_AND_DATE = String.raw`(?=${EARLIER_HEADERS}From: .*@)${EARLIER_HEADERS}Date: (?:\w{3}, +)?\d\d? \w{3} \d{4} [\d:]+ [+-]\d{4}`;
const TNEF = String.raw`\x78\x9f\x3e\x22`;

/** How a saved message starts, whatever its name. Apple Mail puts its length first. */
export const MAIL_START = new RegExp(
  String.raw`^${TNEF}|^(?:\xef\xbb\xbf)?(?:\r?\n)*(?:\d+ *\r?\n)?(?:${EARLIER_HEADERS}(?:${TRANSPORT})|${SENDER_AND_DATE})`,
  'i',
);
