/**
 * Lets Nest construct a class that the client package uses too, and that therefore may not import Nest. Any
 * class decorator makes the compiler record the constructor's parameter types, which is all that Nest reads.
 */
export const Injectable = (): ClassDecorator => () => undefined;
