// ndfn completion bash|zsh|fish
//
// The scripts hold the commands, functions and options. After a file's name and a colon they ask
// 'ndfn info --names' for its arrays.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "io/listing.hpp"
#include "math/function.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

constexpr std::string_view shells = "bash zsh fish";

// Readline replaces only what follows the last = or :, which is the second argument.
constexpr std::string_view bash_script = R"sh(_ndfn() {{
  local line=${{COMP_LINE:0:COMP_POINT}} tail=${{2-${{COMP_WORDS[COMP_CWORD]}}}}
  local word= quote= options choices= candidate file i
  for ((i = 0; i < ${{#line}}; ++i)); do  # The last word, without its quoting.
    case $quote${{line:i:1}} in
      \'\' | \"\") quote= ;;
      \' | \") quote=${{line:i:1}} ;;
      \\) word+=${{line:++i:1}} ;;
      [[:space:]]) word= ;;
      *) word+=${{line:i:1}} ;;
    esac
  done
  [[ $line ]] || word=$tail
  local names='{names}'
  case ${{COMP_WORDS[1]}} in
{cases}  esac
  case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{choices}  esac
  if ((COMP_CWORD == 1)); then
    choices="$names --help --version"
  elif [[ $word == -* ]]; then
    choices=$options
  fi
  COMPREPLY=()
  if [[ $choices ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$tail")
  elif [[ $word == *:* ]]; then
    [[ $word == *=*:* && ! -f ${{word%%:*}} ]] && word=${{word#*=}}
    [[ $quote ]] || word=${{word/#\~\//$HOME/}} tail=${{tail//\\/}}
    file=${{word%%:*}}
    [[ -f $file ]] || return 0
    while IFS= read -r candidate; do
      [[ $candidate == "$word"* ]] || continue
      candidate=${{candidate:${{#word}}-${{#tail}}}}
      [[ $quote ]] || printf -v candidate %q "$candidate"
      COMPREPLY+=("$candidate")
    done < <("${{COMP_WORDS[0]}}" info --names -- "$file" 2>/dev/null)
  fi
}}
complete -o default -F _ndfn ndfn
)sh";

constexpr std::string_view zsh_script = R"sh(#compdef ndfn
_ndfn_operand() {{
  [[ -f ${{PREFIX%%:*}} ]] || compset -P 1 '[[:IDENT:]]##='
  local file=${{(Q)PREFIX%%:*}}
  if [[ $PREFIX == *:* && -f $file ]]; then
    compadd -- ${{(f)"$($program info --names -- $file 2>/dev/null)"}}
  else
    _files
  fi
}}

_ndfn() {{
  local program=$words[1]
  local -a names=(
{names}  )
  if ((CURRENT == 2)); then
    _describe 'function or command' names
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{cases}  esac
}}

if [[ $funcstack[1] == _ndfn ]]; then _ndfn "$@"; else compdef _ndfn ndfn; fi
)sh";

constexpr std::string_view fish_script = R"sh(function __ndfn_runs
    set -l words (commandline -opc)
    set -q words[2]; or return
    if contains -- $words[2] {commands}
        test $words[2] = $argv[1]
    else
        test $argv[1] = FUNCTION
    end
end

function __ndfn_arrays
    set -l parts (string match -r '^(\w+=)?([^:]+):' -- (string unescape -- (commandline -ct))); or return
    set -l program (commandline -opc)[1]
    set -l name (string match -r '^\w+=' -- $parts[1])
    test -f $parts[-1]; and echo -s "$name"($program info --names -- $parts[-1] 2>/dev/null)\n
end

function __ndfn_names
{names}end

complete -c ndfn -n __fish_is_first_arg -x -a '(__ndfn_names)'
complete -c ndfn -n '__ndfn_runs help' -x -a '(__ndfn_names)'
complete -c ndfn -n '__ndfn_runs completion' -x -a '{shells}'
complete -c ndfn -a '(__ndfn_arrays)'
{options})sh";

struct Name {
  std::string_view name;
  std::string_view meaning;
};

std::vector<Name> first_words() {
  std::vector<Name> names;
  for (const Command* command : commands().subspan(1))
    names.push_back({command->name, command->summary});
  for (const math::Family& family : math::families()) {
    for (const math::Function& function : family.functions)
      names.push_back({function.name, function.definition});
  }
  return names;
}

// The branches of a case statement. That for all functions comes last.
template <class Body>
std::string command_cases(Body body) {
  std::string cases;
  for (const Command* command : commands().subspan(1))
    cases += fmt::format("    {}) {} ;;\n", command->name, body(*command));
  return cases + fmt::format("    *) {} ;;\n", body(function_command));
}

std::string for_bash() {
  std::vector<std::string_view> names;
  for (const Name& word : first_words()) names.push_back(word.name);
  std::string choices;
  for (const OptionHelp& option : options_of(eval_command)) {
    if (!option.choices.empty())
      choices += fmt::format("    {}) choices='{}' ;;\n", option.long_name(), option.choices);
  }
  const std::string cases = command_cases([](const Command& command) {
    std::vector<std::string_view> options;
    for (const OptionHelp& option : options_of(command)) options.push_back(option.long_name());
    return fmt::format("options='{}'{}", fmt::join(options, " "),
                       &command == &help_command         ? " choices=$names"
                       : &command == &completion_command ? fmt::format(" choices='{}'", shells)
                                                         : "");
  });
  return fmt::format(bash_script, fmt::arg("names", fmt::format("{}", fmt::join(names, " "))),
                     fmt::arg("cases", cases), fmt::arg("choices", choices));
}

std::string zsh_arguments(const Command& command) {
  std::string line = "_arguments";
  for (const OptionHelp& option : options_of(command)) {
    std::string spec = "[" + io::escaped(option.help, "[]:") + "]";
    if (!option.value.empty()) {
      spec += fmt::format(
          ":{}:{}", io::escaped(option.value, ":"),
          option.choices.empty() ? "_ndfn_operand" : fmt::format("({})", option.choices));
    }
    for (const std::string_view name : {option.short_name(), option.long_name()}) {
      if (!name.empty()) line += " \\\n      " + io::shell_quoted(fmt::format("*{}{}", name, spec));
    }
  }
  if (&command == &help_command) return line + " ':name:{_describe name names}'";
  if (&command == &completion_command) return line + fmt::format(" ':shell:({})'", shells);
  return line + " '*:operand:_ndfn_operand'";
}

std::string for_zsh() {
  std::string names;
  for (const Name& word : first_words())
    names += "    " + io::shell_quoted(fmt::format("{}:{}", word.name, word.meaning)) + "\n";
  return fmt::format(zsh_script, fmt::arg("names", names),
                     fmt::arg("cases", command_cases(zsh_arguments)));
}

std::string for_fish() {
  std::string names;
  for (const Name& word : first_words())
    names += fmt::format("    echo {}\\t'{}'\n", word.name, io::escaped(word.meaning, "'\\"));
  std::vector<std::string_view> command_names;
  std::string options;
  for (const Command* command : commands()) {
    command_names.push_back(command->name);
    for (const OptionHelp& option : options_of(*command)) {
      options += fmt::format("complete -c ndfn -n '__ndfn_runs {}' -l {} -d '{}'", command->name,
                             option.long_name().substr(2), io::escaped(option.help, "'\\"));
      if (!option.short_name().empty()) options += fmt::format(" -s {}", option.short_name()[1]);
      if (!option.value.empty()) {
        options += option.choices.empty() ? " -r -a '(__ndfn_arrays)'"
                                          : fmt::format(" -x -a '{}'", option.choices);
      }
      options += "\n";
    }
  }
  return fmt::format(
      fish_script, fmt::arg("commands", fmt::format("{}", fmt::join(command_names, " "))),
      fmt::arg("names", names), fmt::arg("shells", shells), fmt::arg("options", options));
}

int print_completion(Parser& parser) {
  const std::vector<std::string> words = parser.parse();
  const std::string shell = words.size() == 1 ? words[0] : "";
  if (shell != "bash" && shell != "zsh" && shell != "fish")
    throw Error("completion takes one of bash, zsh and fish");
  print(shell == "bash" ? for_bash() : shell == "zsh" ? for_zsh() : for_fish());
  return exit_done;
}

}  // namespace

const Command completion_command{
    "completion",
    "bash|zsh|fish",
    "Print a completion script",
    "Prints a script with which the shell completes commands, functions, options, and the arrays "
    "of a file after its colon. An installed ndfn has them in place already.",
    "source <(ndfn completion bash)\nndfn completion fish | source",
    print_completion};

}  // namespace ndfn::cli
