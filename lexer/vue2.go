package lexer

func vue2Tokens(string, func(Token) bool) {}
