request: Add up every TEXT and MTEXT on layer LOAD-KW in model space that shows only a decimal number, such as 12 or -3.5, and skip all other text. Print the sum as "Total = 12.50 kW", always with two decimals, and change nothing.
run: (c:sumkw)
mayChange: []
