// A game controller with the standard layout. plugIn() connects it, and press(button, down) works it.
{
    const pad = {id: "Test pad", index: 0, connected: true, mapping: "standard", timestamp: 1,
                 axes: [0, 0, 0, 0], buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))};
    let pads = [];
    navigator.getGamepads = () => pads;
    window.plugIn = () => {
        pads = [pad];
        dispatchEvent(Object.assign(new Event("gamepadconnected"), {gamepad: pad}));
    };
    window.press = (button, down) => {
        pad.buttons[button] = {pressed: down, value: Number(down)};
        pad.timestamp++;
    };
}
