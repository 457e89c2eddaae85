declare module '*/guide.css' {
  const text: string;
  export default text;
}
