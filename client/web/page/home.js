// Where this page's game server is. A page that a server sends is that server's own. The static
// files have none behind them, and index.html then names the page of another, or nothing.

const defaultServer = document.getElementById("default-server");

export const isStatic = defaultServer !== null;

/** The address of the server's page. Empty if there is no server. */
export const home =
    defaultServer instanceof HTMLMetaElement ? defaultServer.content : new URL(".", location.href).href;

/** The link to the room that the address bar names, if it names one. */
export const currentLink = () => (home || `${location.origin}/`) + location.hash;
