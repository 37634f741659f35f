package expr

// Stmt is a statement. A *Function, a *Class and a *Type are statements too.
type Stmt interface {
	Node
	stmt()
}

// Block is a list of statements. Only a handler's own has no braces.
type Block struct {
	Range
	List []Stmt
}

// Evaluate is an expression used as a statement.
type Evaluate struct {
	Range
	X Expr
}

// Declaration declares variables.
type Declaration struct {
	Range
	Keyword string // "var", "let", "const", "using" or "await using"
	List    []Expr // patterns; an *Assign where there is a value
	Ambient bool   // written with "declare"
}

// If is an if statement.
type If struct {
	Range
	Test       Expr
	Then, Else Stmt // Else may be nil
}

// For is "for (Init; Test; Update) Body". All but Body may be nil.
type For struct {
	Range
	Init         Node // an Expr or a *Declaration
	Test, Update Expr
	Body         Stmt
}

// ForEach is a for…in or for…of loop.
type ForEach struct {
	Range
	Target    Node // a pattern or a *Declaration
	Source    Expr
	Body      Stmt
	Of, Await bool
}

// While is a while or do…while loop.
type While struct {
	Range
	Test Expr
	Body Stmt
	Do   bool
}

// With is a with statement.
type With struct {
	Range
	Object Expr
	Body   Stmt
}

// Jump is a return, throw, break, continue or debugger statement.
type Jump struct {
	Range
	Keyword string
	Label   *Ident // or nil
	X       Expr   // or nil
}

// Labeled is a statement with a label.
type Labeled struct {
	Range
	Label *Ident
	Body  Stmt
}

// Switch is a switch statement.
type Switch struct {
	Range
	X     Expr
	Cases []*Case
}

// Case is a clause of a switch statement.
type Case struct {
	Range
	Test Expr // nil for the default
	List []Stmt
}

// Try is a try statement. All but Body may be nil.
type Try struct {
	Range
	Body    *Block
	Param   Expr // of Catch
	Catch   *Block
	Finally *Block
}

// Empty is a statement that does nothing, such as a lone ";".
type Empty struct {
	Range
}

func (*Block) node()       {}
func (*Evaluate) node()    {}
func (*Declaration) node() {}
func (*If) node()          {}
func (*For) node()         {}
func (*ForEach) node()     {}
func (*While) node()       {}
func (*With) node()        {}
func (*Jump) node()        {}
func (*Labeled) node()     {}
func (*Switch) node()      {}
func (*Case) node()        {}
func (*Try) node()         {}
func (*Empty) node()       {}

func (*Block) stmt()       {}
func (*Evaluate) stmt()    {}
func (*Declaration) stmt() {}
func (*If) stmt()          {}
func (*For) stmt()         {}
func (*ForEach) stmt()     {}
func (*While) stmt()       {}
func (*With) stmt()        {}
func (*Jump) stmt()        {}
func (*Labeled) stmt()     {}
func (*Switch) stmt()      {}
func (*Try) stmt()         {}
func (*Empty) stmt()       {}
func (*Function) stmt()    {}
func (*Class) stmt()       {}
func (*Type) stmt()        {}
