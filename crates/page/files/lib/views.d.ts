// The views that the routes give. Written by: RLYEH_REGENERATE=1 cargo test --lib

export type Ability = "camera" | "pairing" | "firmware" | "guests" | "data-folder";

export type Advice = { action: string, text: string, computer: boolean, };

export type Analysis = {
/**
 * One for each action.
 */
assessments: Array<Verdict>,
/**
 * The weightiest first.
 */
moments: Array<KeyMoment>, version: number, seen: Seen, };

export type BestMove = {
/**
 * That of the mover's side, after it.
 */
chance: number, line: Line, };

export type BoardSettings = { brightness: number, palette: string, debounce_ms: number, ignored: Array<string>, bridged: Array<string>, };

export type BoardStatus = { phase: string, closed: Array<string>, put: Array<string>, take_off: Array<string>, mistake: boolean, at_rest: boolean, doubt: Array<string>, takeback: number | null, draw_offers: string, unsteady: Array<string>, stuck: Array<string>, flash_failed: boolean,
/**
 * Wrong squares that play goes on past.
 */
standing: Array<string>, dead: Array<string>, stuck_in_play: Array<string>, obstacle: Obstacle | null,
/**
 * The army that can still take its resignation back at the board.
 */
resigned: string | null, settings: BoardSettings | null, };

export type ChosenRule = { name: string, number: number | null, };

export type Colours = { armies: [string, string, string, string], cthulhu: string, destroyer: string, ruin: string, };

export type Companion = {
/**
 * To keep, and to send with the next request.
 */
sheet: unknown, armies: string, names: [string, string, string, string], time_controls: [TimeControl | null, TimeControl | null, TimeControl | null, TimeControl | null], house_rules: Array<ChosenRule>,
/**
 * As in position text.
 */
turn: string, round: number, living: string,
/**
 * Whether the game is over with no count of points.
 */
won: boolean,
/**
 * The milliseconds that each army has left.
 */
clocks: [number | null, number | null, number | null, number | null],
/**
 * The army whose clock is running.
 */
running: string | null, paused: boolean,
/**
 * Whether it has paused because nobody was there.
 */
away: boolean,
/**
 * The army that has just fallen.
 */
fallen: string | null, flagged: boolean, own_dice: boolean, dice: [number, number, number, number] | null, square: string | null, can_undo: boolean, };

export type CornerButton = { site: string, army: string, button: string, };

export type Cost = "falls" | "misses_mate" | "loses_piece" | "misses_piece" | "tempts_cthulhu" | "loses_ground";

export type Demand = { kind: string,
/**
 * What to do, and then why. One whose key ends in `.hands` is needless on a virtual board.
 */
sentences: import('./types.js').Message[],
/**
 * The same, in English.
 */
text: string,
/**
 * A piece that is in the air, such as `wN`.
 */
lifted: string | null, };

export type Device = { id: string, name: string, address: string, date: string | null,
/**
 * Whether it could pair again once it is revoked. It cannot, since that ends every link.
 */
knows_link: boolean,
/**
 * It is the one that asks.
 */
is_you: boolean, };

export type EngineAdvice = { position: string, depth: number,
/**
 * Whether a greater effort would search further.
 */
deepens: boolean, prospects: [number, number, number, number],
/**
 * The best first.
 */
moves: Array<BestMove>, threats: Array<Threat>,
/**
 * By square, the chance that Cthulhu's next landing takes the piece that stands there.
 */
meals: { [key in string]: number }, };

export type Explanation = { cost: Cost, rival: string,
/**
 * A kind's letter.
 */
piece: string | null, line: Line, better_line: Line, };

export type Game = { version: number, id: string,
/**
 * Changes whenever the game or its actions do. A command that carries it acts only on these.
 */
seen: Seen, position: string, actions: Array<string>, start: string, armies: string,
/**
 * The house rules, as in position text.
 */
rules: string, house_rules: Array<ChosenRule>,
/**
 * The letters of each army and of its partner, if it has one.
 */
sides: [string, string, string, string], state: State,
/**
 * From 1, and null for an empty seat or an army that still plays.
 */
places: [number | null, number | null, number | null, number | null],
/**
 * What a person typed as the result of a game that its actions do not end.
 */
result: string | null,
/**
 * By square, the army that may move the piece there on its turn, or `@`.
 */
commanders: { [key in string]: string }, date: string | null, names: [string, string, string, string], computers: [string | null, string | null, string | null, string | null], time_controls: [TimeControl | null, TimeControl | null, TimeControl | null, TimeControl | null], dice: string, hints: [string, string, string, string], moves: Array<Move>,
/**
 * The number of actions that an undo should keep, to go back to the last thing that a person did.
 */
undo_keeps: number | null,
/**
 * The number of actions that a redo would bring back.
 */
redo_adds: number,
/**
 * Why the game may be incomplete.
 */
problem: string | null, };

export type GameEvent = { "kind": "removed", square: string, piece: string, } | { "kind": "summoned", temple: number, } | { "kind": "passed", army: string, } | { "kind": "fell", army: string, cause: string, } | { "kind": "cleared", army: string, } | { "kind": "ended", cause: string, };

export type Guest = { connected: boolean,
/**
 * Their move, from when it arrives until hands have made it.
 */
waiting: string | null,
/**
 * Whether the roll falls to them now.
 */
rolls: boolean, };

export type Hand = { held: string | null,
/**
 * The squares on which the held pawn would promote.
 */
promotes_on: Array<string>,
/**
 * Whether the lights ask for something that the hands can do.
 */
chores: boolean, };

export type Invitation = { token: string, link: string, qr: string | null, };

export type Invitations = {
/**
 * The address of the guests' port, if it is open.
 */
port: string | null,
/**
 * What the owner has set for links to begin with.
 */
address: string | null,
/**
 * Whether links lead nowhere on any other computer.
 */
local_only: boolean,
/**
 * By army, and null for a seat that is not a guest's.
 */
seats: [Invitation | null, Invitation | null, Invitation | null, Invitation | null], };

export type KeyMoment = { index: number,
/**
 * As people write it.
 */
better: string | null, };

export type Layout = { version: number, release: string, abilities: Array<Ability>, squares: Array<string>, pillars: Array<string>, temples: Array<string>, centre: string, buttons: Array<CornerButton>, promotions: Array<string>, levels: Array<string>, house_rules: Array<OfferedRule>, colours: Colours, legend: Array<Light>, };

export type Library = { version: number,
/**
 * The game on the board.
 */
current: string,
/**
 * How many games were found, of which `games` may be only the first.
 */
total: number, games: Array<Summary>, };

export type Light = { meaning: string, colour: string, beat: string, };

export type Line = { actions: Array<string>, texts: Array<string>, };

export type Link = { state: string, message: string, port: string | null, in_step: boolean, damaged_frames: number,
/**
 * The board's earlier games are being compared with the library's.
 */
fetching: boolean,
/**
 * How many games that were played elsewhere have come from the board, since the host started.
 */
fetched: number, };

export type Live = { notices: Array<Notice>,
/**
 * Changes whenever the stored games do, apart from play in the one on the board.
 */
library: number,
/**
 * Changes whenever a device is paired or revoked.
 */
devices: number,
/**
 * The device that waits to be paired.
 */
pairing: PairingRequest | null,
/**
 * Only with simulated hands.
 */
hand: Hand | null, version: number, link: Link, board: BoardStatus | null,
/**
 * What the board wants now, if it has this game.
 */
demand: Demand | null, lights: { [key in string]: Light }, roll: Roll | null,
/**
 * A first throw that waits for its second.
 */
throws: Array<[number, number]>, camera_unsure: boolean,
/**
 * Rounded up to whole seconds, so that a running clock is pushed once a second.
 */
clocks: [number | null, number | null, number | null, number | null], running: string | null,
/**
 * The clocks or the computers wait until somebody lifts a piece or says to play on.
 */
held: boolean,
/**
 * A computer that has declined a draw, until the next action.
 */
declined: string | null, advice: Advice | null, thinking: boolean, promotion: string | null,
/**
 * By army, and null for a seat that is not a guest's.
 */
guests: [Guest | null, Guest | null, Guest | null, Guest | null], };

export type Move = { action: string, text: string, by: string, round: number, from: string | null, to: string | null, dice: [number, number, number, number] | null, way: string | null, replayed: boolean, clock_ms: number | null, comment: string, marks: Array<number>,
/**
 * Lines that might have been played in its place.
 */
variations: Array<Array<Move>>,
/**
 * On a variation's first move, the words before and after the variation.
 */
framing?: [string, string], events: Array<GameEvent>, };

export type Notice = { code: string, message: string, };

export type Obstacle = { kind: string, army: string | null, from: string | null, to: string | null, };

export type Odds = { version: number, outcomes: number,
/**
 * The outcomes that give each.
 */
squares: { [key in string]: number }, risks: [Risk, Risk, Risk, Risk], sums: Array<Sum>, };

export type OfferedRule = { name: string,
/**
 * If it takes a number, the greatest.
 */
most: number | null, };

export type OwnSeat = { army: string, seen: Seen,
/**
 * In coordinates, and none unless it is their turn.
 */
legal: Array<string>, };

export type Pairing = { paired: boolean, private: boolean, qr: string | null, link: string | null,
/**
 * Empty for a device that is not paired.
 */
devices: Array<Device>, };

export type PairingRequest = {
/**
 * The device shows it too.
 */
number: number, name: string, address: string, };

export type Review = {
/**
 * Each a name and its value, such as an imported `Event` or `Site`.
 */
tags: Array<[string, string]>,
/**
 * What is said before the first action.
 */
comment: string, states: Array<State>, version: number, id: string,
/**
 * Changes whenever the game or its actions do. A command that carries it acts only on these.
 */
seen: Seen, position: string, actions: Array<string>, start: string, armies: string,
/**
 * The house rules, as in position text.
 */
rules: string, house_rules: Array<ChosenRule>,
/**
 * The letters of each army and of its partner, if it has one.
 */
sides: [string, string, string, string], state: State,
/**
 * From 1, and null for an empty seat or an army that still plays.
 */
places: [number | null, number | null, number | null, number | null],
/**
 * What a person typed as the result of a game that its actions do not end.
 */
result: string | null,
/**
 * By square, the army that may move the piece there on its turn, or `@`.
 */
commanders: { [key in string]: string }, date: string | null, names: [string, string, string, string], computers: [string | null, string | null, string | null, string | null], time_controls: [TimeControl | null, TimeControl | null, TimeControl | null, TimeControl | null], dice: string, hints: [string, string, string, string], moves: Array<Move>,
/**
 * The number of actions that an undo should keep, to go back to the last thing that a person did.
 */
undo_keeps: number | null,
/**
 * The number of actions that a redo would bring back.
 */
redo_adds: number,
/**
 * Why the game may be incomplete.
 */
problem: string | null, };

export type Risk = {
/**
 * The chance of losing any piece.
 */
piece: number, king: number,
/**
 * The expected loss in pawns, the king apart.
 */
pawns: number, };

export type Roll = { dice: [number, number, number, number], square: string, way: string, };

export type Seen = string;

export type State = { position: string, pieces: { [key in string]: string }, turn: string, round: number, living: string, checks: string, holders: [string | null, string | null, string | null, string | null], quiet: number,
/**
 * In pawns.
 */
material: [number, number, number, number],
/**
 * The letters of the side that has won, if one has.
 */
winners: string,
/**
 * Whether the truce holds now.
 */
truce: boolean,
/**
 * In a game with a round limit, this one included.
 */
rounds_left: number | null,
/**
 * In a game with a round limit, each army's side's: while it lives, and at the end if they were counted.
 */
points: [number | null, number | null, number | null, number | null] | null, };

export type Study = { version: number, house_rules: Array<ChosenRule>, state: State,
/**
 * The actions that led to it.
 */
moves: Array<Move>,
/**
 * In coordinates.
 */
legal: Array<string>,
/**
 * Where each piece could go if it were its turn, by its square.
 */
reach: { [key in string]: Array<string> }, };

export type Sum = { sum: number, seen: number, expected: number, };

export type Summary = { id: string, date: string | null,
/**
 * When the journal was last written, in seconds since 1970.
 */
modified: number,
/**
 * The letters of the armies that began.
 */
armies: string, players: [string, string, string, string], actions: number, round: number, over: boolean,
/**
 * The letters of the armies that are left.
 */
living: string,
/**
 * The letters of the side that has won, if one has.
 */
winners: string,
/**
 * By army, from 1.
 */
places: [number | null, number | null, number | null, number | null],
/**
 * As in position text.
 */
rules: string, house_rules: Array<ChosenRule>,
/**
 * What a person typed as the result of a game that its moves do not end.
 */
result: string | null,
/**
 * Changes whenever the game does.
 */
revision: number,
/**
 * The same for two games with equal actions, comments and details.
 */
digest: string,
/**
 * Why the game may be incomplete, or cannot be read at all.
 */
problem: string | null, };

export type Swing = {
/**
 * An army of that side.
 */
army: string,
/**
 * The side's chance before, from 0 to 1.
 */
before: number,
/**
 * Its chance after.
 */
after: number, };

export type Threat = { army: string, line: Line, };

export type TimeControl = { base_seconds: number, increment_seconds: number,
/**
 * So much of each turn is free.
 */
delay_seconds?: number, };

export type TurningPoint = { "kind": "blunder", "army": string } | { "kind": "good_luck", "army": string } | { "kind": "bad_luck", "army": string };

export type Verdict = {
/**
 * For a blunder.
 */
explanation?: Explanation,
/**
 * For luck, the chance of that very landing.
 */
odds?: number,
/**
 * Each army's chance after the action, in the order of play. They add up to 1: a draw is shared,
 * and partners have half of their side's chance each.
 */
prospects: [number, number, number, number],
/**
 * Set if the game turned here.
 */
turn: TurningPoint | null,
/**
 * For a blunder, the move that the engine prefers, in coordinates.
 */
better: string | null,
/**
 * The side that the action cost most, if it cost any.
 */
swing: Swing | null,
/**
 * As much of that cost as lasted through the next round.
 */
weight: number, };
