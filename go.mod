module github.com/verdict-solver/verdict

go 1.26.8
