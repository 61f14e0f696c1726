// The build writes this into index.html, so that it runs even where the page's other files cannot be
// fetched or understood. It keeps to the JavaScript of 2010.
/* eslint-disable no-var */

// A proxy may serve the page at /pong, where its relative links would miss the folder.
if (!/(\/|\.html)$/.test(location.pathname)) {
    location.replace(location.pathname + "/" + location.search + location.hash);
}

// A player's link holds their secret, which must not stay on show while the game loads.
if (/^#player=/i.test(location.hash) && /(\/|\.html)$/.test(location.pathname)) {
    window.pongPlayerUrl = location.hash;
    history.replaceState(history.state, "", location.pathname + location.search);
}

/** Shows the sentence of index.html with that id, in place of the game. */
window.pongShowProblem = function (id) {
    var parts = document.querySelectorAll("#problem > *, #progress, #retry");
    for (var i = 0; i < parts.length; i++) {
        var part = /** @type {HTMLElement} */ (parts[i]);
        part.hidden = part.id !== id && !(part.id === "retry" && id !== "too-old");
    }
    /** @type {HTMLElement} */ (document.getElementById("loading")).hidden = false;
    /** @type {HTMLElement} */ (document.getElementById("game")).hidden = true;
    /** @type {HTMLElement} */ (document.getElementById("retry")).onclick = function () {
        location.reload();
    };
};

// The game's script reports its own failures once it has begun. Before that, an error means that it
// did not arrive, or that this browser cannot read it.
addEventListener("error", function (event) {
    var script = /** @type {HTMLScriptElement | null} */ (document.getElementById("script"));
    if (script && event.target === script) {
        window.pongShowProblem("no-download");
    } else if (script && event.filename === script.src && !window.pongHasBegun) {
        window.pongShowProblem("too-old");
    }
}, true);
