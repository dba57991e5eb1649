/** The bundler gathers every imported style sheet into one file. */
declare module '*.css';
