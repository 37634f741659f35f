package js

func (r *Resolver) statements(list []Stmt) {
	for _, s := range list {
		r.statement(s)
	}
}

func (r *Resolver) statement(s Stmt) {
	switch s := s.(type) {
	case *Evaluate:
		r.visit(s.X)
	case *Declaration:
		b := binder{by: s, kind: ConstSymbol}
		switch s.Keyword {
		case "var":
			b.kind = VarSymbol
		case "let":
			b.kind = LetSymbol
		}
		r.patterns(s.List, b)
	case *Function:
		r.function(s, true)
	case *Class:
		r.class(s, true)
	case *Block, *Type:
		r.visit(s)
	case *Jump:
		r.visit(s.X)
	case *Labeled:
		r.statement(s.Body)
	case *For:
		r.visitInScope(s)
	case *ForEach:
		r.open(s)
		if target, ok := s.Target.(Expr); ok {
			r.pattern(target, binder{ref: Ref{Write: true}})
		} else {
			r.visit(s.Target)
		}
		r.visit(s.Source)
		r.statement(s.Body)
		r.close()
	case *Switch:
		r.visit(s.X)
		r.open(s)
		for _, c := range s.Cases {
			r.visit(c.Test)
			r.statements(c.List)
		}
		r.close()
	case *Try:
		r.visit(s.Body)
		if s.Catch != nil {
			r.open(s)
			r.pattern(s.Param, binder{by: s, kind: ParamSymbol})
			r.visit(s.Catch)
			r.close()
		}
		if s.Finally != nil {
			r.visit(s.Finally)
		}
	case *If, *While, *With:
		r.visitParts(s) // in strict code, none has a declaration for its body
	default:
		r.moduleStatement(s)
	}
}

func (r *Resolver) moduleStatement(s Stmt) {
	switch s := s.(type) {
	case *Import:
		for _, specifier := range s.Specifiers {
			r.declare(specifier.Local, ImportSymbol, specifier)
		}
	case *ImportAlias:
		r.declare(s.Name, ImportSymbol, s)
		r.dottedName(s.Target, anyMeaning)
	case *Export:
		r.statement(s.Declaration)
	case *ExportDefault:
		r.exported(s.X)
	case *ExportAssign:
		r.exported(s.X)
	case *ExportList:
		for _, specifier := range s.Specifiers {
			r.inType = s.TypeOnly || specifier.TypeOnly
			if s.Source == nil {
				r.exported(specifier.Local)
			}
		}
		r.inType = false
	case *Interface:
		r.declare(s.Name, TypeSymbol, s)
		r.open(s)
		r.typeParams(s.TypeParams)
		for _, t := range s.Extends {
			r.visitType(t)
		}
		r.visitType(s.Body)
		r.close()
	case *TypeAlias:
		r.declare(s.Name, TypeSymbol, s)
		r.open(s)
		r.typeParams(s.TypeParams)
		r.visitType(s.Type)
		r.close()
	case *Enum:
		r.declare(s.Name, EnumSymbol, s)
		r.open(s)
		for _, member := range s.Members {
			name, _ := member.Key.(*Ident)
			r.declare(name, EnumMemberSymbol, member)
			r.visit(member.Value)
		}
		r.close()
	case *Namespace:
		outer := r.here
		for _, name := range s.Path {
			r.declare(name, NamespaceSymbol, s)
			r.open(s)
		}
		if s.Body != nil {
			r.body(s.Body)
		}
		r.here = outer
	}
}

// exported visits what is exported. A bare name may be that of a type.
func (r *Resolver) exported(n Node) {
	switch n := n.(type) {
	case *Ident:
		r.refer(n, Ref{Read: true, meaning: anyMeaning})
	case Stmt:
		r.statement(n)
	default:
		r.visit(n)
	}
}

func (r *Resolver) attached(t *Type) {
	if t != nil {
		r.visitType(t.X)
	}
}

// visitType steps from code into a type.
func (r *Resolver) visitType(t TypeExpr) {
	outer := r.inType
	r.inType = true
	r.visit(t)
	r.inType = outer
}

func (r *Resolver) typeParams(list []*TypeParam) {
	for _, param := range list {
		r.declare(param.Name, TypeParamSymbol, param)
		r.visitType(param.Constraint)
		r.visitType(param.Default)
	}
}

// dottedName refers to the first part of a name.
func (r *Resolver) dottedName(x Expr, meaning Meaning) {
	for member, ok := x.(*Member); ok; member, ok = x.(*Member) {
		x = member.X
		if meaning == TypeMeaning {
			meaning = NamespaceMeaning
		}
	}
	if name, ok := x.(*Ident); ok && name.Name != "const" {
		r.refer(name, Ref{Read: true, meaning: meaning})
	}
}

func (r *Resolver) typeExpr(t TypeExpr) {
	switch t := t.(type) {
	case *KeywordType:
	case *TypeRef:
		r.dottedName(t.Name, TypeMeaning)
		visitAll(r, t.Args)
	case *TypeQuery:
		r.dottedName(t.Name, ValueMeaning)
		visitAll(r, t.Args)
	case *ImportType:
		visitAll(r, t.Args)
	case *TupleType:
		for _, e := range t.Elements {
			r.visit(e.Type)
		}
	case *FunctionType:
		r.open(t)
		r.typeParams(t.TypeParams)
		r.patterns(t.Params.List, binder{by: t, kind: ParamSymbol})
		r.visit(t.Result)
		r.close()
	case *TypeMember:
		if key, ok := t.Key.(*Typed); ok {
			r.attached(key.Type)
		} else if t.Computed {
			r.visit(t.Key)
		}
		r.visit(t.Type)
	case *MappedType:
		r.open(t)
		r.declare(t.Key, TypeParamSymbol, t)
		visitAll(r, []TypeExpr{t.Keys, t.As, t.Value})
		r.close()
	case *ConditionalType:
		r.visit(t.Check)
		r.open(t)
		r.here.inferring = r.here
		r.visit(t.Extends)
		r.here.inferring = r.here.outer.inferring
		r.visit(t.Then)
		r.close()
		r.visit(t.Else)
	case *InferType:
		if r.here.inferring != nil {
			r.declareIn(r.here.inferring, t.Name, TypeParamSymbol, t)
		}
		r.visit(t.Constraint)
	default:
		r.visitParts(t)
	}
}
