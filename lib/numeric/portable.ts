// Math.exp and Math.log may differ between JavaScript engines. Whatever a verifier replays uses these instead.
export { default as exp } from "@stdlib/math-base-special-exp";
export { default as ln } from "@stdlib/math-base-special-ln";
