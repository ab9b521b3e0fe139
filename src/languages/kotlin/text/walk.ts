import type { Modifiers } from './modifiers';
import { NO_TOKEN, type Token } from './tokens';

/** What the grammar is shown of one token. */
export interface Shown {
  /** Empty for a token that it does not see. */
  text: string;
  /** Line breaks, and text that no token stands for. */
  before: string;
  modifiers: Modifiers | undefined;
  /** For an opening brace, what it holds. */
  holds: 'members' | 'constants' | 'code' | 'entries' | undefined;
}

/** The inside of a pair of brackets. */
interface Level {
  holds: Shown['holds'];
  /** The keyword of the declaration whose header is being passed. */
  header: string;
  delegates: boolean;
  followsProperty: boolean;
  /** The header is an enum's. */
  isEnum?: boolean;
  /** These are the parentheses of an anonymous function. */
  listsParameters?: boolean;
}

export const CLASS_KEYWORD = /^(class|interface|object)$/;
export const LEAVES_LINE_OPEN = /^([,:<=.]|by|where|->)$/;

/** The state of one pass over a file's tokens, which decides what the grammar is shown of each. */
export class Walk {
  readonly shown: Shown[];
  readonly outer: Level[] = [];
  level: Level = { holds: 'members', header: '', delegates: false, followsProperty: false };
  /** The index of the last token that is shown. */
  last = -1;
  classNameEnd = -2;

  constructor(readonly tokens: Token[]) {
    this.shown = tokens.map(() => ({ text: '', before: '', modifiers: undefined, holds: undefined }));
  }

  enter(holds: Shown['holds']): void {
    this.outer.push(this.level);
    this.level = {
      holds,
      header: '',
      delegates: false,
      followsProperty: false,
      listsParameters: !holds && this.shownAt(this.last) === 'fun',
    };
  }

  token(index: number): Token {
    return this.tokens[index] ?? NO_TOKEN;
  }

  shownAt(index: number): string {
    return this.shown[index]?.text ?? '';
  }
}
