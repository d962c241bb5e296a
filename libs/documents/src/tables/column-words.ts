/** Words that name a column or a form's field far more often than they fill one, in the languages that are stemmed. */
const WORDS = new Set(
  `name surname firstname lastname forename alias initials title role position job occupation rank grade
  employer employee staff person people owner keeper holder contact customer client supplier vendor seller buyer
  payee payer beneficiary sender recipient author speaker witness suspect subject applicant claimant defendant
  member user username party parent spouse father mother child relation relationship caller callee attendee
  company organisation organization firm entity department division unit team group branch office institution
  address street town city country county state region province district place location site port origin
  destination postcode zip nationality citizenship residence domicile birthplace jurisdiction latitude longitude
  date time day week month year period start end since until duration deadline timestamp born birth dob age due
  phone telephone tel mobile fax email mail website url ip id no nr number ref reference code key serial passport
  account iban bic swift bank card invoice order contract case file document licence license registration plate
  amount sum total price cost value balance debit credit paid payment currency fee tax vat rate salary income
  revenue profit net gross share quantity qty count size weight mass height length width volume percent score
  item product service goods cargo asset vehicle car make model colour color vessel ship flag route flight
  type kind category class status stage level priority gender sex language method mode channel version format
  description detail note comment remark summary text message content reason purpose result outcome finding
  event action activity task topic issue question answer response field property attribute parameter label term
  definition symbol exchange column col heading source from to cc bcc who what when where why signature signed project school degree skill risk
  vorname nachname firma arbeitgeber beruf anschrift adresse strasse straße ort wohnort stadt land plz datum
  zeit uhrzeit jahr geburtsdatum geburtsort telefon nummer konto betrag preis menge summe art beschreibung
  bemerkung empfänger absender kunde verwendungszweck kennzeichen farbe halter abteilung funktion wert betreff
  nom prénom société entreprise employeur fonction ville pays lieu heure année téléphone numéro compte montant
  prix quantité libellé objet statut valeur naissance nombre apellido apellidos empresa cargo dirección ciudad
  país fecha hora año teléfono número cuenta importe precio cantidad descripción tipo estado valor concepto
  nome cognome azienda indirizzo città paese data ora anno telefono numero conto importo prezzo descrizione
  endereço cidade telefone conta descrição naam voornaam achternaam bedrijf werkgever adres plaats woonplaats
  bedrag rekening omschrijving imię nazwisko nazwa miasto kraj kwota opis stanowisko navn namn
  имя фамилия отчество фио название наименование компания организация должность адрес город страна дата время
  год телефон номер счёт счет сумма цена количество описание тип статус примечание владелец работодатель
  اسم الاسم الشركة العنوان المدينة التاريخ الهاتف رقم المبلغ الوظيفة الجنسية
  姓名 名称 名前 氏名 公司 单位 会社 会社名 地址 住所 城市 日期 日付 时间 电话 電話 電話番号 金额 金額 职位 役職 部门 部署 备注 備考
  이름 성명 회사 주소 날짜 전화 금액 직위 부서 비고`.split(/\s+/),
);

const FILLERS =
  /^(of|the|and|or|by|in|at|on|de|du|full|first|last|given|family|home|work|current|other|e|s|\d)$/;
const IDENTIFIER = /^\p{L}+(_[\p{L}\d]+)+$/u;
const MAX_LABEL_CHARS = 60;

export function words(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[_.-]+/g, ' ')
    .toLowerCase();
}

/** 1 for a cell that is all such words, as "Date of birth" is; less for one that has some; else 0. */
export function nameLikeness(cell = ''): number {
  if (cell.length > MAX_LABEL_CHARS || /@|\d\d/.test(cell)) return 0;
  if (/\p{L}\s?[:：]$/u.test(cell)) return 1;
  const parts = (words(cell).match(/[\p{L}\p{M}\d]+/gu) ?? []).filter((word) => !FILLERS.test(word));
  const known = parts.filter(
    (word) => WORDS.has(word) || WORDS.has(word.replace(/ies$/, 'y').replace(/s$/, '')),
  );
  if (known.length === 0) return IDENTIFIER.test(cell) ? 0.5 : 0;
  if (known.length === parts.length) return 1;
  // "Trading symbol" is likelier than "Tern Company".
  return parts.length <= 5 && /^\p{Lu}\P{Lu}* \P{Lu}+$/u.test(cell) ? 0.75 : 0.5;
}
