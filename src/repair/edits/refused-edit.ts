/** An edit that cannot be applied. The message goes back to the model, so it says what to do instead. */
export class RefusedEdit extends Error {}
