// Where this page and its game server are. A page that a server sends is that server's own. The static
// files have none behind them, and index.html then names the page of another, or nothing.

const defaultServer = document.getElementById("default-server");

export const isStatic = defaultServer !== null;

/** This page's own address. */
export const site = new URL(".", location.href).href;

/** The address of the server's page. Empty if there is no server. */
export const home = defaultServer instanceof HTMLMetaElement ? defaultServer.content : site;

/**
 * The link that the address bar holds. Static files may be in a folder that no invite could name, so
 * theirs leaves the folder out. boot.js has taken any player's link out of the bar, and it counts once.
 */
export function currentUrl() {
    const hash = window.pongPlayerUrl || location.hash;
    window.pongPlayerUrl = undefined;
    return (isStatic ? `${location.origin}/` : site) + hash;
}
