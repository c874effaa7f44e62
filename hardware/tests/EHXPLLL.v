// The outline of the ECP5's PLL, so that the board's top module can be linted.
/* verilator lint_off UNUSED */
module EHXPLLL #(
    parameter CLKI_DIV = 1, CLKFB_DIV = 1, FEEDBK_PATH = "",
    parameter CLKOP_ENABLE = "", CLKOP_DIV = 1, CLKOP_CPHASE = 0
) (
    input  wire CLKI, CLKFB, RST, STDBY, PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP,
    input  wire PHASELOADREG, PLLWAKESYNC, ENCLKOP,
    output wire CLKOP, LOCK
);
    assign CLKOP = CLKI;
    assign LOCK  = 1;
endmodule
