import escapeHtml from 'escape-html';

/** XML 1.0 has no way to write most control characters, even escaped. */
const NOT_IN_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export const fitForXml = (text: string): string => text.replace(NOT_IN_XML, '\ufffd');

/** Safe as the content or a quoted attribute of an XML or HTML element. */
export const escapeMarkup = (text: string): string => escapeHtml(fitForXml(text));
