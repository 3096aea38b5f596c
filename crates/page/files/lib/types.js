// The host's JSON, as docs/api.md describes it. Arrays of four go by army: south, west, north, east.

/**
 * @typedef {import("./views.js").EngineAdvice} Advice
 * @typedef {import("./views.js").Analysis} Analysis
 * @typedef {import("./views.js").BoardStatus} BoardStatus
 * @typedef {import("./views.js").ChosenRule} ChosenRule
 * @typedef {import("./views.js").Companion} Companion
 * @typedef {import("./views.js").CornerButton} CornerButton
 * @typedef {import("./views.js").Device} Device
 * @typedef {import("./views.js").Game} Game
 * @typedef {import("./views.js").GameEvent} GameEvent
 * @typedef {import("./views.js").Guest} Guest
 * @typedef {import("./views.js").Invitation} Invitation
 * @typedef {import("./views.js").Invitations} Invitations
 * @typedef {import("./views.js").PairingRequest} PairingRequest
 * @typedef {import("./views.js").Layout} Layout
 * @typedef {import("./views.js").Library} Library
 * @typedef {import("./views.js").Light} Light
 * @typedef {import("./views.js").Line} Line
 * @typedef {import("./views.js").Live} Live
 * @typedef {import("./views.js").Move} Move
 * @typedef {import("./views.js").Odds} Odds
 * @typedef {import("./views.js").Pairing} Pairing
 * @typedef {import("./views.js").Review} Review
 * @typedef {import("./views.js").State} State
 * @typedef {import("./views.js").Study} Study
 * @typedef {import("./views.js").Summary} Summary
 * @typedef {import("./views.js").Verdict} Verdict
 *
 * @typedef {{reason: string, arguments: Record<string, string | number | {move: string} | Message>}} Message
 *
 * @typedef {(root: HTMLElement, closed: AbortSignal, argument: string) => void | Promise<void>} View
 *   Fills `root`, and stops its work when `closed` fires.
 */

export {};
