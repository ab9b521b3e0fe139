import type { LogLine } from '../report';

/** One line of a report, or a part of one, without the wrapping it came in. */
export interface Line {
  text: string;
  /** The number of the fenced block that it stands in. */
  fence?: number;
  /** It was marked up as a heading. */
  isHeading?: boolean;
  /** It had a logger's or a collector's prefix, which said this. */
  log?: Omit<LogLine, 'message'>;
}
