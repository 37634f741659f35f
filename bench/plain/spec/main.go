// This program writes three lexers, with the patterns of ../re2c/lexers.re.
package main

import (
	"log"

	"github.com/vuelex/vuelex/gen"
	. "github.com/vuelex/vuelex/spec"
)

const (
	name   = `[a-zA-Z_\x{80}-\x{10FFFF}][\w\x{80}-\x{10FFFF}]*`
	number = `\.?\d([\w.]|[eEpP][-+])*`
	quoted = `"([^"\\\n]|\\(?s:.))*"|'([^'\\\n]|\\(?s:.))*'`
	slash  = `//[^\n]*|/\*([^*]|\*+[^*/])*\*+/`
)

type language struct{ name, comment, keyword, text, operator string }

var languages = []language{
	{
		name: "clang", comment: slash, text: quoted,
		keyword: `auto|break|case|char|const|continue|default|do|double|else|enum|extern|float|for|goto|if|inline|int|long|` +
			`register|restrict|return|short|signed|sizeof|static|struct|switch|typedef|union|unsigned|void|volatile|while`,
		operator: `[-+*/%&|^!=<>]=?|<<=?|>>=?|\+\+|--|&&|\|\||->|\.\.\.|##?|[~?:;,.(){}\[\]]`,
	},
	{
		name: "golang", comment: slash, text: quoted + "|`[^`]*`",
		keyword: `break|case|chan|const|continue|default|defer|else|fallthrough|for|func|go|goto|if|import|interface|map|` +
			`package|range|return|select|struct|switch|type|var`,
		operator: `[-+*/%&|^!=<>:]=?|<<=?|>>=?|&\^=?|\+\+|--|&&|\|\||<-|\.\.\.|[~;,.(){}\[\]]`,
	},
	{
		name: "python", comment: `#[^\n]*`,
		text: `[rRbBuUfF]{0,2}(` + quoted + `|"""("{0,2}([^"\\]|\\(?s:.)))*"""|'''('{0,2}([^'\\]|\\(?s:.)))*''')`,
		keyword: `False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|` +
			`global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield`,
		operator: `[-+*/%&|^!=<>:@]=?|<<=?|>>=?|\*\*=?|//=?|->|\.\.\.|[~;,.(){}\[\]]`,
	},
}

func (l language) spec() Spec {
	s := Spec{Name: l.name, Doc: "is a lexer for the comparison with re2c."}
	rules := []Rule{Match(`[ \t\r\n]+`).Skip()}
	for _, token := range [][2]string{
		{"Comment", l.comment}, {"Keyword", l.keyword}, {"Name", name}, {"Number", number},
		{"String", l.text}, {"Operator", l.operator}, {"Other", `[\x00-\x7F]`},
	} {
		kind := Kind(token[0])
		s.Names, rules = append(s.Names, kind.Means("")), append(rules, Match(token[1]).Emit(kind))
	}
	s.States = []StateDef{State("code", rules...)}
	return s
}

func main() {
	for _, l := range languages {
		if err := gen.WriteFile(l.name+"/scanner.go", l.spec()); err != nil {
			log.Fatal(err)
		}
	}
}
