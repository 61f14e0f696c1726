// The first `window.stuck` WebSockets stay connecting for ever, with no event (WebKit bug 298616).
// `socketTimes` is when each was made.
{
    const Real = WebSocket;
    Object.assign(window, {stuck: 1, socketTimes: []});
    window.WebSocket = Object.assign(function (url) {
        return window.socketTimes.push(performance.now()) > window.stuck ? new Real(url)
                                                                         : {readyState: 0, close() {}};
    }, {CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3});
}
