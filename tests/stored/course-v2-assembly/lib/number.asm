 org 40010
number: db 3
