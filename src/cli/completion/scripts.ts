/**
 * Each script hands the typed words to `eks-ami __complete` as arguments, and falls back to file
 * names if that prints nothing. The completion libraries instead `eval` the line, and their bash
 * script needs the bash-completion package.
 */
export const SCRIPTS: Readonly<Record<string, string>> = {
  bash: `_eks_ami() {
  local candidate
  COMPREPLY=()
  while IFS= read -r candidate; do
    COMPREPLY+=("$candidate")
  done < <(eks-ami __complete "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _eks_ami eks-ami
`,
  zsh: `#compdef eks-ami
_eks_ami() {
  local -a candidates
  candidates=(\${(f)"$(eks-ami __complete "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#candidates )); then compadd -U -- $candidates; else _files; fi
}
if [[ $funcstack[1] == _eks-ami ]]; then _eks_ami; else compdef _eks_ami eks-ami; fi
`,
  fish: `function __eks_ami_complete
  set -l current (commandline -ct)
  set -l candidates (eks-ami __complete (commandline -opc)[2..] "$current" 2>/dev/null)
  if set -q candidates[1]
    printf '%s\\n' $candidates
  else
    __fish_complete_path "$current"
  end
end
complete -c eks-ami -f -a '(__eks_ami_complete)'
`,
};
