export type HeaderField = 'from' | 'date' | 'to' | 'cc' | 'subject' | 'other';

/** What mail programs call each header when they quote a message, in the languages that they commonly speak. */
const NAMES: Record<HeaderField, string> = {
  from: 'from,von,de,da,van,od,från,fra,от,від,发件人,差出人',
  date: 'sent,date,gesendet,datum,envoyé,enviado,enviado el,enviada em,fecha,data,inviato,verzonden,wysłano,skickat,sendt,отправлено,дата,发送时间,送信日時',
  to: 'to,an,à,a,para,pour,aan,do,till,til,кому,收件人,宛先',
  cc: 'cc,bcc,kopie,copie,cci,cco,dw,kopia,копия,抄送',
  subject: 'subject,re,betreff,objet,sujet,asunto,assunto,oggetto,onderwerp,temat,ämne,emne,тема,主题,件名',
  other:
    'sent by,reply-to,importance,attachments,message-id,mime-version,content-type,content-transfer-encoding,received,return-path,sender',
};

const FIELDS = new Map(
  Object.entries(NAMES).flatMap(([field, names]) =>
    names.split(',').map((name): [string, HeaderField] => [name, field as HeaderField]),
  ),
);

/** Gmail's plain text puts a quoted header's name between stars. */
const HEADER = /^\*?([\p{L}][\p{L} -]{0,30}?) ?[:：]\*? ?/u;

export function headerOf(line: string): { field: HeaderField; value: string } | undefined {
  const match = HEADER.exec(line);
  if (!match) return undefined;
  const field = FIELDS.get(match[1].toLowerCase()) ?? (/^X-/.test(match[1]) ? 'other' : undefined);
  return field && { field, value: line.slice(match[0].length) };
}
