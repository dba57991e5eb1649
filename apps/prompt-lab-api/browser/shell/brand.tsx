export function Brand() {
  return (
    <span class="brand">
      <img src="/dev/cp-prompt-lab/assets/icon.svg" alt="" width={26} height={26} />
      Prompt Lab
    </span>
  );
}
