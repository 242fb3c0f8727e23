export type Variant =
  | "classic"
  | "teams"
  | "two-player"
  | "three-player"
  | "solo"
  | "duo"
  | "junior";
/** In order of play. Where a colour is taken, its number from 0 will do too. */
export type Color = "blue" | "yellow" | "red" | "green";
/** A square as [x, y]. The board's `rowZero` says where y is 0; x is 0 on the left. */
export type Cell = readonly [x: number, y: number];
/** Which row is number 0, as the board is drawn: with a1 in the bottom left corner. */
export type RowZero = "bottom" | "top";
export type Rule =
  | "not-a-piece"
  | "off-board"
  | "not-in-set"
  | "piece-used"
  | "occupied"
  | "edge-contact"
  | "start-square"
  | "corner-contact"
  | "game-over";

/** A piece is first mirrored left to right if `flipped`, and then turned. */
export interface Pose {
  /** Quarter turns clockwise. */
  rotation?: number;
  flipped?: boolean;
}

export interface Piece {
  readonly name: string;
  readonly size: number;
  /** Its squares in a box that starts at [0, 0]. */
  cells(pose?: Pose & { rowZero?: RowZero }): Cell[];
}

export interface Move extends Readonly<Required<Pose>> {
  /** Who makes it; null from `board.move`. */
  readonly color: Color | null;
  readonly piece: string;
  /** The number of its orientation in the notation "V3 0 e10". */
  readonly orientation: number;
  readonly cells: readonly Cell[];
  /** The least x and the least y of its cells. */
  readonly x: number;
  readonly y: number;
  /** Such as "f9,e10,f10". `String(move)` is the same. */
  readonly text: string;
}

/** A move, its text, its cells, or a piece with the least x and y of its cells. */
export type MoveLike =
  | Move
  | string
  | readonly Cell[]
  | (Pose & { piece: string; x: number; y: number });

export interface BoardOptions {
  scoring?: "advanced" | "basic";
  start?: "own-corner" | "any-corner";
  /** For every cell and array that goes in or out. It is "bottom" by default. */
  rowZero?: RowZero;
}

/** A game in progress. Colours that cannot move are skipped at once. */
export interface Board {
  readonly variant: Variant;
  /** Squares along each edge. */
  readonly size: number;
  readonly colors: Color[];
  /** Each colour's start square. */
  readonly starts: Cell[];
  /** The colour to move, who chooses its move, and for which side. They are null at the end. */
  readonly turn: Color | null;
  readonly player: number | null;
  readonly side: number | null;
  readonly history: Move[];
  /** The pieces that were on the board before the first move. */
  readonly setup: Move[];

  /** Makes a move for the colour to move. An illegal one throws, and changes nothing. */
  push(move: MoveLike): Move;
  pop(): Move;
  /** Any form of a move as a Move, whether it is legal or not. */
  move(move: MoveLike): Move;
  legalMoves(only?: { color?: Color | number; piece?: string }): Move[];
  /** The rule that a move would break, or null if it is legal. */
  whyIllegal(move: MoveLike, color?: Color | number): { code: Rule; message: string } | null;
  /** Their names, smallest first. Junior's appear twice. */
  piecesLeft(color?: Color | number): string[];

  isGameOver(): boolean;
  /** Each colour's score if the game ended now. */
  scores(): number[];
  sideScores(): number[];
  /** The sides that won: several for a tie, and none before the end. */
  winners(): number[];

  /** Indexed [y][x]: the number of the colour on each square, or -1. */
  toArray(options?: { rowZero?: RowZero }): number[][];
  /** The rules, pieces and turn on one line, without the history. */
  toText(): string;
  copy(): Board;
  /** The number of sequences of `depth` moves. */
  perft(depth: number): number;
}

export interface BoardClass {
  /** From a variant, or from a position text. */
  new (text?: Variant | (string & {}), options?: BoardOptions): Board;
  /**
   * From what `toArray` gives; null is empty too. It refuses pieces that no game could have placed.
   * The variant is classic on 20 rows and duo on 14, unless it is given. Without `turn`, the first
   * colour that can move and has placed the fewest pieces is to move.
   */
  fromArray(
    rows: ArrayLike<ArrayLike<number | null>>,
    options?: BoardOptions & { variant?: Variant; turn?: Color | number },
  ): Board;
}

/** The first limit that is reached ends a search. With none, level 8 applies. */
export interface Limits {
  /** From 0 to 9, such as 3.5. */
  level?: number;
  nodes?: number;
  /** In seconds. */
  time?: number;
  /** The only moves to consider. */
  moves?: readonly MoveLike[];
  /** Cancels the search, as `stop` does. */
  signal?: AbortSignal;
}

/** The time of the player to move, in seconds. Without `movesToGo` it is for the whole game. */
export interface Clock {
  remaining: number;
  increment?: number;
  movesToGo?: number;
}

/** A move, and how the game is expected to end after it. */
export interface Candidate {
  move: Move;
  /** These three are for the side that moves. The margin is its lead over the others' mean. */
  winChance: number;
  score: number;
  margin: number;
  /** For each side. */
  winChances: number[];
  /** For each colour. */
  scores: number[];
  /** The expected moves, starting with this one. */
  line: Move[];
  visits: number;
  /** Whether the figures are exact. */
  proven: boolean;
}

export interface Analysis {
  /** Best first. There are none if the game is over. */
  candidates: Candidate[];
  nodes: number;
  seconds: number;
  /** Whether it is the last of a live analysis. */
  finished: boolean;
}

export interface EngineOptions {
  /** With one, and no time limit, the same calls give the same moves as in Python and C. */
  seed?: number | bigint;
  /** The most that a search takes, in megabytes: 256 by default, and at least 4. */
  memory?: number;
  /** If false, it always opens with the move that its search likes best. */
  book?: boolean;
  /** A .blknet file, instead of the networks of the package. */
  network?: Uint8Array;
}

/** Searches in a worker of its own, one question at a time. Boards are copied when it is asked. */
export interface Engine {
  play(board: Board, limits?: Limits & { clock?: Clock }): Promise<Move>;
  /** The best `top` moves, 5 by default. A level only sets the effort. */
  analyse(board: Board, limits?: Limits & { top?: number }): Promise<Analysis>;
  /**
   * Gives a better result every `interval` seconds, 0.1 by default. It ends at a limit, with a proof,
   * on `stop`, or when the loop is left.
   */
  analysis(
    board: Board,
    limits?: Limits & { top?: number; interval?: number },
  ): AsyncGenerator<Analysis, void>;
  /** Ends a live analysis. A pending `play` or `analyse` rejects with an AbortError. */
  stop(): void;
  /** Stops, and ends the worker for good. */
  close(): void;
  /** The hash that `blokus-fast bench` prints for the board's rules. */
  signature(board: Board, limits?: { nodes?: number }): Promise<string>;
}

export interface Blokus {
  Board: BoardClass;
  Engine: new (options?: EngineOptions) => Engine;
  /** Smallest first. */
  pieces: readonly Piece[];
  variants: readonly Variant[];
  version: string;
}

/** `base` is the folder that holds the .wasm files and networks/, if they are not beside index.js. */
export function load(options?: { base?: string | URL }): Promise<Blokus>;

/** Text that cannot be read as a move. */
export class InvalidMoveError extends Error {}

/** A move that breaks a rule. */
export class IllegalMoveError extends Error {
  readonly code: Rule;
}
