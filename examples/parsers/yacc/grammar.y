%{
package main
%}

%union {
	text  string
	value float64
}

%token <text> NAME NUMBER
%token LET INVALID
%type <value> sum
%left '+' '-'
%left '*' '/'

%%

definition:
	LET NAME '=' sum { yylex.(*parser).name, yylex.(*parser).value = $2, $4 }

sum:
	NUMBER        { $$ = yylex.(*parser).number($1) }
|	sum '+' sum   { $$ = $1 + $3 }
|	sum '-' sum   { $$ = $1 - $3 }
|	sum '*' sum   { $$ = $1 * $3 }
|	sum '/' sum   { $$ = $1 / $3 }
|	'(' sum ')'   { $$ = $2 }
