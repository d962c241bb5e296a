function pairs(list: string): Map<string, string> {
  return new Map(
    list.split(' ').map((pair) => [pair.slice(0, pair.indexOf('=')), pair.slice(pair.indexOf('=') + 1)]),
  );
}

/** Control words that stand for text. */
export const CHARACTERS = new Map([
  ...pairs('line=\n tab=\t ~=\u00a0 _=- emdash=— endash=– emspace=\t enspace=\t qmspace=\t bullet=•'),
  ...pairs('lquote=‘ rquote=’ ldblquote=“ rdblquote=” zwj=\u200d zwnj=\u200c'),
]);

/** Groups that hold a flow of text of their own, and what each is. */
export const STORIES = pairs(
  'header=header headerl=header headerr=header headerf=header footer=footer footerl=footer footerr=footer ' +
    'footerf=footer footnote=footnote annotation=comment shptxt=box dptxbxtext=box',
);

/** Groups whose text is a value, and not a part of the page. */
export const VALUES = new Set(
  'fonttbl stylesheet revtbl listtext pntext fldinst atnauthor ffl pict objdata objclass'.split(' '),
);

/** Groups that are marked as safe to skip, but hold text. */
export const OPENED = new Set('shpinst shppict do formfield ud nesttableprops'.split(' '));

/** Groups that show nothing, or repeat another for older programs. */
export const SKIPPED = new Set(
  (
    'colortbl info listtable listoverridetable nonshppict shprslt nonesttables sp xe tc pn ' +
    'ftnsep ftnsepc aftnsep aftnsepc'
  ).split(' '),
);

export const PICTURE_TYPES = pairs(
  'pngblip=png jpegblip=jpeg emfblip=emf wmetafile=wmf macpict=pict dibitmap=dib',
);
