import type { Codebase, IndexedFile } from './codebase';
import { isTestFile } from './files/path-rules';
import { IndexedMethod } from './indexed-method';
import type { ParsedRecord } from './source-record';

/** Numbers the files and their methods. Those that have not moved since `previous` are shared with it. */
export function indexFiles(
  records: readonly ParsedRecord[],
  previous: Codebase | undefined,
): { files: IndexedFile[]; methods: IndexedMethod[] } {
  const methods: IndexedMethod[] = [];
  const files = records.map((record, ordinal) => {
    const known = previous?.file(record.file);
    const file =
      known && isInPlace(known, record, ordinal, methods.length) ? known : indexFile(record, ordinal, methods.length);
    for (const method of file.methods) methods.push(method);
    return file;
  });
  return { files, methods };
}

/** Whether a file of an earlier snapshot has the same content and the same ordinals. */
function isInPlace(known: IndexedFile, { parsed }: ParsedRecord, ordinal: number, firstMethod: number): boolean {
  const hasSameOrdinals = known.ordinal === ordinal && (known.methods[0]?.ordinal ?? firstMethod) === firstMethod;
  return hasSameOrdinals && known.types === parsed.outline.types;
}

function indexFile({ file, parsed }: ParsedRecord, fileOrdinal: number, firstMethod: number): IndexedFile {
  const { packageName, types, methods: outlines } = parsed.outline;
  const methods = outlines.map((outline, place) => new IndexedMethod(file, fileOrdinal, firstMethod + place, outline));
  return { ordinal: fileOrdinal, file, packageName, isCode: parsed.isCode, isTest: isTestFile(file), types, methods };
}
