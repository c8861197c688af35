// The shapes that the server sends, as far as the type checker is told of them.

/**
 * @typedef {Record<string, any>} View What web/page_api.py and the activity give.
 * @typedef {Record<string, any>} Game A game from the shelf, with its scene.
 * @typedef {{ move: string, label: string, seat: number | null, size: string }} Tile
 */
export {};
