const ENGLISH = `
  about after again also am an and any are as at be because been before being both but by can could did do does doing
  each for from had has have having he her here him his how if in into is it its just me might more most must my no nor
  not of on once only or other our own same shall she should so some such than that the their them then there these they
  this those through to too until us very was we were what when where which while who whom why will with would you your`;

/** Keywords that reports use as subjects (`null`, `enum`, `static`, `synchronized`) are kept. */
const JAVA = 'else final import int new package private protected public return void';

export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${JAVA}`.trim().split(/\s+/));
