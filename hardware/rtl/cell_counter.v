// Steps through the cells in reading order, and wraps around.
module cell_counter (
    input  wire        clk,
    input  wire [3:0]  top,  // the order, less one
    input  wire        clear,
    input  wire        step,
    output reg  [15:0] at,
    output wire        last
);
    function [7:0] next_line(input [7:0] line);
        if (line[3:0] != top) next_line = {line[7:4], line[3:0] + 4'd1};
        else if (line[7:4] != top) next_line = {line[7:4] + 4'd1, 4'd0};
        else next_line = 0;
    endfunction

    assign last = at == {4{top}};

    always @(posedge clk) begin
        if (clear) begin
            at <= 0;
        end else if (step) begin
            at[7:0] <= next_line(at[7:0]);
            if (at[7:0] == {2{top}}) at[15:8] <= next_line(at[15:8]);
        end
    end
endmodule
