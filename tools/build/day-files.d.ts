/** The shipped days are embedded as text by the bundler and by Jest. */
declare module '*.yml' {
  const text: string;
  export default text;
}
