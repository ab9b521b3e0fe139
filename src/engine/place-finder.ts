import type { Codebase, IndexedMethod } from '../codebase/codebase';
import type { Investigation } from '../protocol/investigation';
import { plainMethod, type Method } from '../protocol/method';
import { placeKey, shownPlaces, type FoundPlace, type RecordedPlace } from '../protocol/places';
import { alignLines } from './align-lines';

/** The share of its lines that a method under another id must have kept, to count as the same. */
const LEAST_SHARE_KEPT = 0.7;
/** Ruling a suspect out brings the next candidate into view, without a word to the engine. */
const SPARE_CANDIDATES = 10;

/** Records the text of an investigation's places, and finds their statements again in a later state of the code. */
export class PlaceFinder {
  private readonly linesByFile = new Map<string, Promise<string[]>>();

  constructor(private readonly codebase: Codebase) {}

  /** A text that was recorded earlier stays, since the lines that the investigation names belong to it. */
  async withTexts(investigation: Investigation): Promise<Investigation> {
    const placeTexts = { ...investigation.placeTexts };
    for (const place of shownPlaces(investigation, SPARE_CANDIDATES)) {
      const now = this.codebase.method(place.id);
      if (placeKey(place) in placeTexts || !now || placeKey(now) !== placeKey(place)) continue;
      const text = await this.textOf(now);
      if (text.length > 0) placeTexts[placeKey(place)] = text;
    }
    return { ...investigation, placeTexts };
  }

  async find({ method, text }: RecordedPlace): Promise<FoundPlace | null> {
    const sameId = this.codebase.method(method.id);
    if (!text) return sameId ? this.withoutRecord(method, sameId) : null;
    const isUnchanged = sameId && shareKept(text, await this.textOf(sameId)) >= LEAST_SHARE_KEPT;
    const now = isUnchanged ? sameId : ((await this.clearlyAlike(text, this.namesakes(method))) ?? sameId);
    if (!now) return null;
    const after = await this.textOf(now);
    return placed(now, after, alignLines(text, after));
  }

  private async clearlyAlike(text: string[], methods: IndexedMethod[]): Promise<IndexedMethod | undefined> {
    const shares = await Promise.all(methods.map(async (method) => shareKept(text, await this.textOf(method))));
    const best = Math.max(LEAST_SHARE_KEPT, ...shares);
    const alike = methods.filter((_, index) => shares[index] === best);
    return alike.length === 1 ? alike[0] : undefined;
  }

  /** An id changes with the parameters, the class's name and an anonymous class's number, or with the file's path. */
  private namesakes({ id, file, name }: Method): IndexedMethod[] {
    const simpleName = name.slice(name.lastIndexOf('.') + 1);
    const sameFile = this.codebase.file(file)?.methods;
    if (sameFile) return sameFile.filter((other) => other.id !== id && `.${other.name}`.endsWith(`.${simpleName}`));
    return this.codebase.files.flatMap((other) => this.codebase.method(other.file + id.slice(file.length)) ?? []);
  }

  /** For an investigation that was saved without texts, an unchanged length is the only sign of an unchanged method. */
  private async withoutRecord(then: Method, now: IndexedMethod): Promise<FoundPlace> {
    const text = await this.textOf(now);
    const length = then.endLine - then.startLine + 1;
    const isSame = length === text.length;
    const offsets = Array.from({ length }, (_, offset) => (isSame ? offset : undefined));
    return { ...placed(now, text, offsets), text: isSame ? text : undefined };
  }

  /** Empty for a file that has just been deleted. */
  private async textOf({ file, startLine, endLine }: Method): Promise<string[]> {
    const lines =
      this.linesByFile.get(file) ??
      this.codebase.text(file).then(
        (text) => text.split(/\r\n|\r|\n/),
        () => [],
      );
    this.linesByFile.set(file, lines);
    return (await lines).slice(startLine - 1, endLine);
  }
}

/** The first and the last line stand for the method itself, whatever they say now. */
function placed(method: Method, text: string[], offsets: (number | undefined)[]): FoundPlace {
  const positions = offsets
    .with(-1, text.length - 1)
    .with(0, 0)
    .map((offset) =>
      offset === undefined
        ? null
        : { line: method.startLine + offset, character: Math.max(0, text[offset]?.search(/\S/) ?? 0) },
    );
  return { method: plainMethod(method), positions };
}

/** Of the lines that say something. The first is left out, unless it is the only one, since it holds the id. */
function shareKept(before: string[], after: string[]): number {
  const kept = new Set(after.map((line) => line.trim()));
  const telling = before.map((line) => line.trim()).filter((line) => /\w/.test(line));
  const counted = telling.length > 1 ? telling.slice(1) : telling;
  return counted.filter((line) => kept.has(line)).length / Math.max(1, counted.length);
}
