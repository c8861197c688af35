// The shapes that the server sends, as far as the type checker is told of them.

/**
 * @typedef {Record<string, any>} View What web/page_api.py and the activity give.
 * @typedef {Record<string, any>} Game A game from the shelf, with its scene.
 * @typedef {{ move: string, label: string, size: string }} Tile
 * @typedef {object} Host What a scene can do. All of it answers the prompt last shown.
 * @property {(key: string, slots?: object) => string} say
 * @property {(move: string) => unknown} send
 * @property {(stem: string) => unknown} standIn
 * @property {(button: string) => unknown} press
 * @property {(place: number) => unknown} choose
 * @property {() => unknown} playPiece Tap the stand-in's big button, if there is one.
 */
export {};
