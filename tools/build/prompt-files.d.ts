/** Prompt files are embedded as text by the bundler and by Jest. */
declare module '*.prompt.md' {
  const text: string;
  export default text;
}
