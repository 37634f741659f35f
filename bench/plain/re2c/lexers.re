package re2c

/*!rules:re2c:common
	re2c:define:YYCTYPE = byte;
	re2c:define:YYPEEK = "src[p]";
	re2c:define:YYSKIP = "p++";
	re2c:define:YYBACKUP = "marker = p";
	re2c:define:YYRESTORE = "p = marker";
	re2c:yyfill:enable = 0;
	re2c:sentinel = 0;

	escape = [\\] [^\x00];
	quoted = ["] ([^"\\\n\x00] | escape)* ["] | ['] ([^'\\\n\x00] | escape)* ['];
	slash = "//" [^\n\x00]* | "/*" ([^*\x00] | [*]+ [^/*\x00])* [*]+ [/];

	[\x00] { return tokens }
	[ \t\r\n]+ { continue }
	[a-zA-Z_\x80-\xFF] [a-zA-Z0-9_\x80-\xFF]* { tokens = append(tokens, Token{name, start, p}); continue }
	"."? [0-9] ([a-zA-Z0-9_.] | [eEpP] [-+])* { tokens = append(tokens, Token{number, start, p}); continue }
	* { tokens = append(tokens, Token{other, start, p}); continue }
*/

// C appends the tokens of C source that ends with a zero byte.
func C(src string, tokens []Token) []Token {
	for p, marker := 0, 0; ; {
		start := p
		/*!local:re2c
		"auto" | "break" | "case" | "char" | "const" | "continue" | "default" | "do" | "double"
			| "else" | "enum" | "extern" | "float" | "for" | "goto" | "if" | "inline" | "int"
			| "long" | "register" | "restrict" | "return" | "short" | "signed" | "sizeof" | "static" | "struct"
			| "switch" | "typedef" | "union" | "unsigned" | "void" | "volatile" | "while" { tokens = append(tokens, Token{keyword, start, p}); continue }
		!use:common;
		slash { tokens = append(tokens, Token{comment, start, p}); continue }
		quoted { tokens = append(tokens, Token{text, start, p}); continue }
		[-+/*%&|^!=<>] "="? | ("<<" | ">>") "="? | "++" | "--" | "&&" | "||" | "->" | "..." | "#" "#"? | [~?:;,.(){}[\]] { tokens = append(tokens, Token{operator, start, p}); continue }
		*/
	}
}

// Go appends the tokens of Go source that ends with a zero byte.
func Go(src string, tokens []Token) []Token {
	for p, marker := 0, 0; ; {
		start := p
		/*!local:re2c
		"break" | "case" | "chan" | "const" | "continue" | "default" | "defer" | "else" | "fallthrough"
			| "for" | "func" | "go" | "goto" | "if" | "import" | "interface" | "map" | "package"
			| "range" | "return" | "select" | "struct" | "switch" | "type" | "var" { tokens = append(tokens, Token{keyword, start, p}); continue }
		!use:common;
		slash { tokens = append(tokens, Token{comment, start, p}); continue }
		quoted | [`] [^`\x00]* [`] { tokens = append(tokens, Token{text, start, p}); continue }
		[-+/*%&|^!=<>:] "="? | ("<<" | ">>" | "&^") "="? | "++" | "--" | "&&" | "||" | "<-" | "..." | [~;,.(){}[\]] { tokens = append(tokens, Token{operator, start, p}); continue }
		*/
	}
}

// Python appends the tokens of Python source that ends with a zero byte.
func Python(src string, tokens []Token) []Token {
	for p, marker := 0, 0; ; {
		start := p
		/*!local:re2c
		"False" | "None" | "True" | "and" | "as" | "assert" | "async" | "await" | "break"
			| "class" | "continue" | "def" | "del" | "elif" | "else" | "except" | "finally" | "for"
			| "from" | "global" | "if" | "import" | "in" | "is" | "lambda" | "nonlocal" | "not"
			| "or" | "pass" | "raise" | "return" | "try" | "while" | "with" | "yield" { tokens = append(tokens, Token{keyword, start, p}); continue }
		!use:common;
		"#" [^\n\x00]* { tokens = append(tokens, Token{comment, start, p}); continue }
		[rRbBuUfF]{0,2} (quoted | ["]{3} (["]{0,2} ([^"\\\x00] | escape))* ["]{3} | [']{3} ([']{0,2} ([^'\\\x00] | escape))* [']{3}) { tokens = append(tokens, Token{text, start, p}); continue }
		[-+/*%&|^!=<>:@] "="? | ("<<" | ">>" | "**" | "//") "="? | "->" | "..." | [~;,.(){}[\]] { tokens = append(tokens, Token{operator, start, p}); continue }
		*/
	}
}
