const SECRET = String.raw`(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?|(?:api|access|private|secret|signing)[-_.]?key)`;
const HIDDEN = '(hidden)';

/** The first group of each leads up to a value, and the second is the value. */
const VALUES = [
  // password=x, "password": "x", ?password=x&user=y, password="x"
  String.raw`(${SECRET}["']?[ \t]*[=:][ \t]*["'])([^"'\n]+)`,
  String.raw`([?&;]\w{0,20}${SECRET}=)([^&;\s"'<]+)`,
  String.raw`(^[ \t#-]*[\w.\-[\]]{0,200}${SECRET}[ \t]*[=:][ \t]*)([^\s"'].*)`,
  // <property name="password" value="x"/>, <password>x</password>
  String.raw`(${SECRET}["']\s+value\s*=\s*["'])([^"'\n]+)`,
  String.raw`(<[\w.:-]{0,80}${SECRET}>)([^<\n]+)`,
  // scheme://user:x@host
  String.raw`(://[^\s:/@]{0,200}:)([^\s/@]+)(?=@)`,
].map((source) => new RegExp(source, 'gim'));

/** A value that only refers to another, or a switch, gives nothing away and may be the fault. */
const HARMLESS = /^(?:[$#]\{[^:}]*:?\}|true|false|[|>][-+]?)\s*$/i;

/** The text of a settings file without its passwords and keys, as far as their names give them away. */
export function withoutSecrets(text: string): string {
  return VALUES.reduce(
    (rest, pattern) => rest.replace(pattern, (whole, lead, value) => (HARMLESS.test(value) ? whole : lead + HIDDEN)),
    text,
  );
}
